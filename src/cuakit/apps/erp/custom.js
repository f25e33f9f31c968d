// Loaded by Tryton's client as its `custom.js`, after a line that defines `clerk`.

// It starts logged in. With no address for the message bus, it keeps no request open.
localStorage.setItem("sao_session_books", JSON.stringify({ login: "clerk", user_id: clerk, bus_url_host: null }));
if (!location.hash) history.replaceState(null, "", "#books");
globalThis.cuakitRequestsEnd = true;

// The client hears of its own changes of address a moment late. After a double click that is faster than a
// hand's it has moved on by then, and would open the list in a second tab in place of the record.
{
  const [setUrl, follow] = [Sao.set_url, onhashchange];
  let own = null;
  Sao.set_url = (...args) => { setUrl(...args); own = location.hash; };
  onhashchange = () => location.hash === own || follow();
}
