// Writes what Python says into the address, without adding to the history. The player owns step and detail.

export default function ({ data }) {
  if (!data) return;
  const address = new URL(location.href);
  const query = new URLSearchParams(data);
  for (const name of ["step", "detail"]) {
    if (address.searchParams.has(name)) query.set(name, address.searchParams.get(name));
  }
  address.search = query;
  history.replaceState(history.state, "", address);
}
