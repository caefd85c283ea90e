"""How often a visitor may do something. The counts are in the database, so all server processes share them."""
