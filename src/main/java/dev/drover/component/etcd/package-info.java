/** The component {@code etcd:}. */
@NullMarked
package dev.drover.component.etcd;

import org.jspecify.annotations.NullMarked;
