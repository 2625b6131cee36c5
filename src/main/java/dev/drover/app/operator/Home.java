package dev.drover.app.operator;

/** Drover's own namespace. */
record Home(String namespace) {}
