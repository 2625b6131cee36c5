/**
 * A stand-in for CloudFormation that the real SDK talks to. It has what moto lacks: ElastiCache, lasting operations,
 * failures and rollbacks, events of single resources, tokens, paging and throttling. It makes no resources.
 */
@NullMarked
package dev.drover.sandbox.cloudformation;

import org.jspecify.annotations.NullMarked;
