import * as monaco from "monaco-editor/editor/editor.api.js";

const root = document.getElementById("root");
root.style.cssText = "width: 600px; height: 240px; border: 1px solid";
const editor = monaco.editor.create(root, { value: "first line", editContext: !location.hash.includes("textarea") });
const stored = document.body.appendChild(document.createElement("p"));
editor.onDidChangeModelContent(() => { stored.textContent = `Stored ${JSON.stringify(editor.getValue())}`; });
