/** The {@code helm:} component: release state from a watch, and operations by the {@code helm} program. */
@NullMarked
package dev.drover.component.helm;

import org.jspecify.annotations.NullMarked;
