"""What stands round every page: the header, its menus and the server."""
