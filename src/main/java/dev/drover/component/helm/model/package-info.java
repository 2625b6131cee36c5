/** The immutable values that {@code helm:} takes and gives. Nothing here touches the outside world. */
@NullMarked
package dev.drover.component.helm.model;

import org.jspecify.annotations.NullMarked;
