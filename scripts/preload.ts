// The entry point of every script, benchmark and test that calls into src/.
import { setEnvironment } from "../src/system/environment.ts";

setEnvironment(process.env);
