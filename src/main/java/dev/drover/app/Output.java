package dev.drover.app;

/** The forms that a command can print. */
enum Output {
    TEXT,
    JSON
}
