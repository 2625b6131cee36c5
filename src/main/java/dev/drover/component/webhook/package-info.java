/** The {@code webhook:} component, which sends in the background so that no run waits for a receiver. */
@NullMarked
package dev.drover.component.webhook;

import org.jspecify.annotations.NullMarked;
