from pathlib import Path

EXTENSIONS = {".pdf", ".png", ".jpg"}


def lire_piece(racine, client, nom):
    """Renvoie le contenu de la pièce jointe, ou None si elle est introuvable."""
    chemin = Path(racine) / str(client) / nom
    if chemin.suffix.lower() not in EXTENSIONS or not chemin.is_file():
        return None
    return chemin.read_bytes()
