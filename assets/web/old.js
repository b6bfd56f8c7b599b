// Tells a browser that is too old so. It is written in ES5, so that any browser can run it.

(function () {
  if ("structuredClone" in window && "HTMLDialogElement" in window) return;
  var _ = String;
  var text = _(
    "This browser is too old for the game. Use Chrome 100, Firefox 100, or Safari on iOS 15.4, or anything newer."
  );
  var main = document.getElementsByTagName("main")[0];
  var line = main.appendChild(document.createElement("p"));
  line.textContent = text;
  main.className += " too-old";
  var script = /** @type {HTMLScriptElement} */ (document.getElementById("old"));
  var request = new XMLHttpRequest();
  request.open(
    "GET",
    script.src.replace("old.js", "words/" + navigator.language.slice(0, 2) + ".json")
  );
  request.onload = function () {
    if (request.status === 200)
      line.textContent = JSON.parse(request.responseText).catalogue[text] || text;
  };
  request.send();
})();
