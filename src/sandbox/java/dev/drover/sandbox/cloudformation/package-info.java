/**
 * This package holds a fake CloudFormation that the real AWS SDK can call. The fake has what the moto emulator lacks:
 * ElastiCache, operations that take time, failures and rollbacks, events of single resources, client tokens, paging and
 * throttling, early validation, capabilities, drift and import. It creates no resources behind its stacks.
 */
@NullMarked
package dev.drover.sandbox.cloudformation;

import org.jspecify.annotations.NullMarked;
