"""One folder for each page. Only its `page` module uses Streamlit."""
