// The scripts that every page loads. They only send input to the server and show its answers.
import "./double-taps.js";
import "./focus.js";
import "./skips.js";
import "./forms.js";
import "./keypad.js";
import "./origins.js";
import "./previews.js";
import "./times.js";
