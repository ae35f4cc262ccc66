"""What several pages draw or say. No Streamlit here."""
