package dev.drover.component.cloudformation;

import dev.drover.component.cloudformation.model.ChangeSet;
import dev.drover.component.cloudformation.model.StackId;
import dev.drover.component.cloudformation.model.StackRequest;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.SecretRedactor;
import dev.drover.component.model.result.ChangePreview;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.cloudformation.model.Replacement;
import software.amazon.awssdk.services.cloudformation.model.RequiresRecreation;
import software.amazon.awssdk.services.cloudformation.model.ResourceChange;
import software.amazon.awssdk.services.cloudformation.model.ResourceChangeDetail;
import software.amazon.awssdk.services.cloudformation.model.ResourceTargetDefinition;

/**
 * Shows, for {@code drover plan --diff}, which properties an update would change. Only CloudFormation can tell, so this
 * creates a change set under a name of its own, reads it and deletes it. The operator never executes that change set.
 */
final class ChangeSetPreview {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int MAX_VALUE_LENGTH = 80;

    private final StackApi stacks;
    private final ChangeSetReader reader;
    private final StackRequest request;

    ChangeSetPreview(StackApi stacks, ChangeSetReader reader, StackRequest planned) {
        this.stacks = stacks;
        this.reader = reader;
        this.request = planned.withToken("drover-plan-" + UUID.randomUUID());
    }

    ChangePreview run() {
        String subject =
                "stack " + StackId.parse(request.stack()).map(StackId::name).orElse(request.stack());
        try {
            stacks.createChangeSet(request, /* topics= */ null);
            try {
                ChangeSetReader.Described described = awaitChangeSet();
                boolean refused = described.summary().state() == ChangeSet.State.FAILED;
                return new ChangePreview(
                        subject,
                        described.changes().stream().flatMap(this::lines).toList(),
                        refused ? request.secrets().mask(described.summary().detail()) : "",
                        refused);
            } finally {
                stacks.deleteChangeSet(request.stack(), request.token());
            }
        } catch (DroverException e) {
            return new ChangePreview(subject, List.of(), DroverException.describe(e), /* refused= */ false);
        }
    }

    private ChangeSetReader.Described awaitChangeSet() {
        Instant deadline = Instant.now().plus(TIMEOUT);
        while (Instant.now().isBefore(deadline)) {
            ChangeSetReader.Described described = reader.describe(
                            request.stack(), request.token(), /* withValues= */ true)
                    .orElseThrow(() -> new DroverException("The stack was updated in the meantime."));
            if (described.summary().state() != ChangeSet.State.PREPARING) {
                return described;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        throw new DroverException(
                "CloudFormation did not prepare the change set in %d minutes.".formatted(TIMEOUT.toMinutes()));
    }

    private Stream<String> lines(ResourceChange change) {
        String verb = change.replacement() == Replacement.TRUE
                ? "replace"
                : change.replacement() == Replacement.CONDITIONAL
                        ? "maybe replace"
                        : change.actionAsString().toLowerCase(Locale.ROOT);
        String heading = "%s %s (%s)%s"
                .formatted(
                        verb, change.logicalResourceId(), change.resourceType(), ChangeSetReader.whatRemains(change));
        return Stream.concat(
                Stream.of(heading),
                change.details().stream()
                        .map(ResourceChangeDetail::target)
                        .filter(Objects::nonNull)
                        .map(this::line)
                        .distinct()
                        .sorted());
    }

    private String line(ResourceTargetDefinition target) {
        String name = Stream.of(target.path(), target.name(), target.attributeAsString())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .replaceFirst("^/Properties/", "");
        // The earlier value of a secret parameter is not known here, so such a stack shows no values at all.
        boolean shown = request.secretParameters().isEmpty()
                && !SecretRedactor.sensitive(name)
                && (target.beforeValue() != null || target.afterValue() != null);
        String consequence = target.requiresRecreation() == RequiresRecreation.ALWAYS
                ? " (replaces)"
                : target.requiresRecreation() == RequiresRecreation.CONDITIONALLY ? " (may replace)" : "";
        return "  " + name
                + (shown ? ": %s -> %s".formatted(value(target.beforeValue()), value(target.afterValue())) : "")
                + consequence;
    }

    private static String value(@Nullable String text) {
        return text == null ? "unset" : DroverException.shorten(DroverException.oneLine(text), MAX_VALUE_LENGTH);
    }
}
