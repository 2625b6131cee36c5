/** The {@code deferred:} component. */
@NullMarked
package dev.drover.component.deferred;

import org.jspecify.annotations.NullMarked;
