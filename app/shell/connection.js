// When the server goes away, Streamlit opens a modal dialog that takes every key and click from the player.
// Once closed, it stays so until the server is back. The note in shell.css tells the user instead.

new MutationObserver(() => {
  const dialog = document.querySelector("[data-testid=stDialog] [role=dialog]");
  if (dialog?.querySelector("h2")?.textContent === "Connection error")
    dialog.querySelector("button[aria-label=Close]").click();
}).observe(document.body, { childList: true });
