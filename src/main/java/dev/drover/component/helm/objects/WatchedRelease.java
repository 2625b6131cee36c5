package dev.drover.component.helm.objects;

import dev.drover.component.helm.model.DeployedChart;
import dev.drover.component.helm.model.DriftReport;
import dev.drover.component.helm.model.ManifestObject;
import dev.drover.component.helm.model.ObjectDrift;
import dev.drover.component.helm.model.Revision;
import dev.drover.component.kube.client.KubeApiException;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.object.KubeObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Remembers how each object of one revision compared with the manifest, and compares an object again only when a watch
 * has reported a change to it. An object that cannot be watched is compared again after an interval.
 */
final class WatchedRelease {
    private static final Duration RETRY = Duration.ofSeconds(15);

    private final DriftCheck check;
    private final DeployedChart deployed;
    private final List<Member> members;
    private final Function<Member, Optional<ObjectWatches.Registration>> register;
    private final Runnable onChange;

    /**
     * Reads a revision's manifest. No object is watched or compared until {@link #report} is called.
     *
     * @param watches absent if no object is to be watched
     * @param onChange called when an object needs to be compared again
     */
    WatchedRelease(
            DriftCheck check,
            KubeObject secret,
            Revision revision,
            String user,
            Optional<ObjectWatches> watches,
            Runnable onChange) {
        this.check = check;
        this.deployed = DeployedChart.of(revision);
        this.onChange = onChange;
        this.members = check.objectsToCheck(secret).stream().map(Member::new).toList();
        this.register = member -> watches.flatMap(all -> check.objects()
                .place(member.object)
                .flatMap(placed -> all.register(check.objects().server(), user, placed, member)));
    }

    /** Compares the objects that may have changed, and reports on all. */
    synchronized DriftReport report(Duration pollInterval) {
        members.forEach(member -> member.compareIfDue(pollInterval));
        return new DriftReport(
                deployed,
                members.stream().flatMap(member -> member.drift.stream()).toList(),
                /* releaseChanged= */ false,
                members.stream()
                        .map(member -> member.error)
                        .filter(error -> !error.isEmpty())
                        .findFirst()
                        .orElse(""));
    }

    /** Returns when {@link #report} must be called again although no watch has asked for it. */
    synchronized Optional<Instant> nextPoll() {
        return members.stream().flatMap(member -> member.pollAt.stream()).min(Comparator.naturalOrder());
    }

    /**
     * Undoes the drift of the named objects, in the order in which Helm creates them.
     *
     * @throws DroverException if an object could not be corrected, once the others have been
     */
    synchronized void correct(Set<String> names) {
        List<String> errors = new ArrayList<>();
        for (Member member : members) {
            if (member.drift.filter(drift -> names.contains(drift.object())).isPresent()) {
                try {
                    check.withFinding(member.object, finding -> {
                        finding.correction().run();
                        return finding;
                    });
                } catch (DroverException e) {
                    errors.add(check.describe(member.object, e));
                }
                member.outdated = true;
            }
        }
        if (!errors.isEmpty()) {
            throw new DroverException(DroverException.listSome(errors, 2, "; "));
        }
    }

    synchronized void close() {
        members.forEach(member -> member.registration.ifPresent(ObjectWatches.Registration::cancel));
    }

    private final class Member implements ObjectWatches.Listener {
        private final ManifestObject object;
        private Optional<ObjectWatches.Registration> registration = Optional.empty();
        private Optional<ObjectDrift> drift = Optional.empty();
        private Optional<Instant> pollAt = Optional.empty();
        private String error = "";
        private volatile String comparedFingerprint = "";
        private volatile boolean outdated = true;

        Member(ManifestObject object) {
            this.object = object;
        }

        @Override
        public void changed(String fingerprint) {
            if (fingerprint.isEmpty() || !fingerprint.equals(comparedFingerprint)) {
                outdated = true;
                onChange.run();
            }
        }

        void compareIfDue(Duration pollInterval) {
            Instant now = Instant.now();
            boolean watchIsDown =
                    registration.filter(watch -> !watch.connected()).isPresent();
            if (!outdated && !pollAt.map(time -> !now.isBefore(time)).orElse(watchIsDown)) {
                return;
            }
            // The watch starts and the flag is cleared before the read, so that no change after the read is lost.
            outdated = false;
            comparedFingerprint = "";
            try {
                registration = registration.or(() -> register.apply(this));
                DriftCheck.Finding finding = check.withFinding(object, Function.identity());
                comparedFingerprint =
                        finding.live().map(ObjectWatches::fingerprint).orElse("");
                drift = finding.drift();
                error = "";
                pollAt = registration.isPresent() && !watchIsDown
                        ? Optional.empty()
                        : Optional.of(now.plus(pollInterval));
            } catch (DroverException e) {
                if (e instanceof KubeApiException failure && failure.connectionUnusable()) {
                    // Every further object would wait for the same timeout.
                    outdated = true;
                    throw e;
                }
                error = check.describe(object, e);
                boolean forbidden = e instanceof KubeApiException failure && failure.forbidden();
                pollAt = Optional.of(now.plus(forbidden ? pollInterval : RETRY));
            }
        }
    }
}
