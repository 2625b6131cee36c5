/** The immutable values that {@code aws2-cloudformation:} takes and gives. */
@NullMarked
package dev.drover.component.cloudformation.model;

import org.jspecify.annotations.NullMarked;
