/** What {@code etcd:} takes and gives. */
@NullMarked
package dev.drover.component.etcd.model;

import org.jspecify.annotations.NullMarked;
