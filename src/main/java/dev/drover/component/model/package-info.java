/** The immutable values that pass between endpoints and beans. Nothing here touches the outside world. */
@NullMarked
package dev.drover.component.model;

import org.jspecify.annotations.NullMarked;
