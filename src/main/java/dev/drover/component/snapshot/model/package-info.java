/** What {@code snapshot:} takes and gives. */
@NullMarked
package dev.drover.component.snapshot.model;

import org.jspecify.annotations.NullMarked;
