package dev.drover.component.etcd.model;

/**
 * What the effects of {@code etcd:} take.
 *
 * @param through the member to ask, which for a move of the leadership must be the leader
 * @param clusterId the change is refused if that member turns out to be of another cluster
 * @param member the one that it concerns; one to add has no id yet
 */
public record Change(Contact through, String clusterId, Member member) {}
