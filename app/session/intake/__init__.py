"""Taking in a user's table, and describing any table. No Streamlit here."""
