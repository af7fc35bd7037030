// A snake that goes straight into the wall, so that starting and ending matches is much of the work.
import { run } from "fray-bot";

run(() => ({ direction: "up" }));
