// The Print button, and the QR code shown over the page. Without this, the code is a page of its own.

const dialog = document.createElement("dialog");
dialog.className = "qr-dialog";
dialog.setAttribute("aria-labelledby", "qr-title");
dialog.innerHTML = `<div></div><form method="dialog" class="qr-back"><button class="button" autofocus>Close</button></form>`;

async function showCode(link) {
  try {
    const page = await (await fetch(link.href, { method: "POST" })).text();
    const code = new DOMParser().parseFromString(page, "text/html").querySelector(".qr");
    dialog.firstChild.replaceWith(document.adoptNode(code));
  } catch {
    return location.assign(link.href); // The page itself says what is wrong.
  }
  if (!dialog.isConnected) document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-qr]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    showCode(link);
  } else if (event.target.closest("[data-print]")) {
    print();
  } else if (event.target === dialog) {
    dialog.close();
  }
});
// The code is of the ruling as it was: going back in history must not leave it up.
addEventListener("popstate", () => dialog.close());
