/** Provides {@code outbox:}, a durable queue through which a reconcile sends messages to any Camel endpoint. */
@NullMarked
package dev.drover.component.outbox;

import org.jspecify.annotations.NullMarked;
