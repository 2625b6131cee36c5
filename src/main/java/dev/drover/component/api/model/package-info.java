/** HTTP requests and refusals as values, for beans. */
@NullMarked
package dev.drover.component.api.model;

import org.jspecify.annotations.NullMarked;
