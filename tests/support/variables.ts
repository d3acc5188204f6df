import { environment, setEnvironment } from "../../src/system/environment.ts";

/** The code in the test's own process sees these variables too, until the result is disposed of. */
export const withVariables = (variables) => setEnvironment({ ...environment().variables, ...variables });
