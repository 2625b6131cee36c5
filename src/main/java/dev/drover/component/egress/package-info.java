/** The address guard, which stands between an address that a resource names and any connection to it. */
@NullMarked
package dev.drover.component.egress;

import org.jspecify.annotations.NullMarked;
