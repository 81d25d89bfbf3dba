// The names of repositories and pull requests. Each part is checked here, since it goes into URLs.

export interface RepositoryAddress {
  host: string;
  owner: string;
  name: string;
}

export interface PullAddress extends RepositoryAddress {
  number: number;
}

const HOST = /^[a-z\d]([a-z\d.-]*[a-z\d])?$/;
const NAME = /^(?!\.+$)[\w.-]+$/;
const PULL_NUMBER = /^#?([1-9]\d{0,9})$/;
const PULL_URL = /^(?:https?:\/\/)?([^/]+)\/([^/]+)\/([^/]+)\/pull\/([1-9]\d{0,9})(?:[/?#].*)?$/i;
const REMOTE_URL = /^(?:https?|ssh|git|git\+ssh):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/i;
const SCP_REMOTE = /^(?:[^/@]+@)?([^/:]+):\/?([^/].*)$/;

/** `path` is `owner/name`. */
export function repositoryAt(typedHost: string, path: string): RepositoryAddress | null {
  const host = typedHost.toLowerCase().replace(/^(?:www|ssh)\.(?=github\.com$)/, "");
  const [owner = "", name = "", ...rest] = path.replace(/(?:\.git)?\/?$/, "").split("/");
  const isValid = HOST.test(host) && NAME.test(owner) && NAME.test(name) && rest.length === 0;
  return isValid ? { host, owner, name } : null;
}

export function parseRemoteUrl(url: string): RepositoryAddress | null {
  const [, host, path] = REMOTE_URL.exec(url) ?? SCP_REMOTE.exec(url) ?? [];
  return host && path ? repositoryAt(host, path) : null;
}

export function parsePullNumber(typed: string): number | null {
  const digits = PULL_NUMBER.exec(typed.trim())?.[1];
  return digits === undefined ? null : Number(digits);
}

export function parsePullUrl(typed: string): PullAddress | null {
  const [, host = "", owner, name, number] = PULL_URL.exec(typed.trim()) ?? [];
  const repository = repositoryAt(host, `${owner}/${name}`);
  return repository && { ...repository, number: Number(number) };
}

export const repositoryUrl = ({ host, owner, name }: RepositoryAddress): string =>
  `https://${host}/${owner}/${name}`;

export const pullUrl = (pull: PullAddress): string => `${repositoryUrl(pull)}/pull/${pull.number}`;

export const repositoryPath = ({ owner, name }: RepositoryAddress): string =>
  `repos/${owner}/${name}`;

export const pullPath = (pull: PullAddress): string =>
  `${repositoryPath(pull)}/pulls/${pull.number}`;

/** GitHub ignores the letter case of names. */
export const isSameUrl = (one: string, other: string): boolean =>
  one.toLowerCase() === other.toLowerCase();
