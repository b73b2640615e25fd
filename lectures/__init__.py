"""The bundled lecture scripts."""
