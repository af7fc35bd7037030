// The web app's entry point.

import "../styles/app.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";

createRoot(document.getElementById("root") ?? document.body).render(<App />);
