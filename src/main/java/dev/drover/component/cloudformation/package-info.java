/** The {@code aws2-cloudformation:} component, and the data format of CloudFormation's notifications. */
@NullMarked
package dev.drover.component.cloudformation;

import org.jspecify.annotations.NullMarked;
