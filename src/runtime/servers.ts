const SERVER = /\b(?:dev|serve|(?:run)?server|start|watch|preview|storybook|uvicorn|gunicorn|listen)\b|\btail -[fF]/;

/** Whether the command runs until it is stopped, so that nobody waits for its end. */
export const isServer = (command: string) => SERVER.test(command);
