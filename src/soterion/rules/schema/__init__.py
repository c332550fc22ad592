"""The types of typed fields and of the book's and packs' content. Money is here because every layer above needs it."""
