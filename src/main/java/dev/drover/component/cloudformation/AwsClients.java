package dev.drover.component.cloudformation;

import dev.drover.component.cloudformation.model.AwsTarget;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds the clients that {@code aws2-cloudformation:} uses, for each role and region. Creating them sends no request,
 * so Drover's start-up never waits for AWS.
 */
public final class AwsClients implements AutoCloseable {
    /** Far longer than a resync, so only the clients of an account that has been changed or deleted are closed. */
    private static final Duration MAX_IDLE = Duration.ofHours(2);

    private record RoleInRegion(String role, String region) {}

    private record AccountInRegion(Optional<String> account, String region) {}

    private record Used(AccountConnection connection, Instant at) {}

    final TemplateBucket templates;
    final AwsTarget ownTarget;
    final AccountConnection own;

    private final AwsSettings settings;
    private final Map<RoleInRegion, Used> others = new ConcurrentHashMap<>();
    private final Map<AccountInRegion, AccountTraffic> traffic = new ConcurrentHashMap<>();

    public AwsClients(AwsSettings settings) {
        this.settings = settings;
        this.templates = new TemplateBucket(settings);
        this.ownTarget = new AwsTarget(settings.region(), /* roleARN= */ "", settings.serviceRole());
        this.own = new AccountConnection(ownTarget, settings, settings.topic(), trafficOf(ownTarget));
    }

    AccountConnection connection(AwsTarget target) {
        if (target.roleARN().isEmpty() && target.region().equals(ownTarget.region())) {
            return own;
        }
        return others.compute(
                        new RoleInRegion(target.roleARN(), target.region()),
                        (key, used) -> new Used(
                                used == null
                                        ? new AccountConnection(target, settings, ownTopicIn(target), trafficOf(target))
                                        : used.connection(),
                                Instant.now()))
                .connection();
    }

    /**
     * Returns the user's own topic if it is in the role's account and region, and otherwise "". The queue there is then
     * the user's too, and setting it up would overwrite its policy.
     */
    private String ownTopicIn(AwsTarget target) {
        return target.accountId()
                        .filter(account -> settings.topic().contains(":%s:%s:".formatted(target.region(), account)))
                        .isPresent()
                ? settings.topic()
                : "";
    }

    /** Whether calls go to more than Drover's own account and region, so that accounts compete for the workers. */
    boolean hasSeveralAccounts() {
        return !others.isEmpty();
    }

    /** Returns the connections other than {@link #own}, after closing those that are no longer used. */
    List<AccountConnection> otherConnections() {
        Instant oldest = Instant.now().minus(MAX_IDLE);
        others.forEach((key, used) -> {
            if (used.at().isBefore(oldest) && others.remove(key, used)) {
                used.connection().close();
            }
        });
        return others.values().stream().map(Used::connection).toList();
    }

    /** Two roles in one account share a rate limit, as they do in AWS. */
    private AccountTraffic trafficOf(AwsTarget target) {
        return traffic.computeIfAbsent(
                new AccountInRegion(target.accountId(), target.region()),
                key -> new AccountTraffic(settings.requestsPerSecond(), InstantSource.system()));
    }

    @Override
    public void close() {
        own.close();
        others.values().forEach(used -> used.connection().close());
        templates.close();
    }
}
