export { holdsNoLogic } from "../subject/logic.ts";
