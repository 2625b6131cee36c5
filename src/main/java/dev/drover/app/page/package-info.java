/** Serves the status page on the management port. The pages are HTML that is rendered from the caches. */
@NullMarked
package dev.drover.app.page;

import org.jspecify.annotations.NullMarked;
