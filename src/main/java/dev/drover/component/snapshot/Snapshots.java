package dev.drover.component.snapshot;

import static java.util.stream.Collectors.joining;

import dev.drover.component.egress.EgressGuard;
import dev.drover.component.etcd.Dialer;
import dev.drover.component.etcd.Line;
import dev.drover.component.etcd.model.Contact;
import dev.drover.component.etcd.model.Probe;
import dev.drover.component.model.Problem;
import dev.drover.component.snapshot.model.Location;
import dev.drover.component.snapshot.model.SaveOrder;
import dev.drover.component.snapshot.model.SnapshotName;
import dev.drover.component.snapshot.model.Transfer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The work behind {@code snapshot:}. Each method returns when it is done, or throws a {@link Problem}. */
public final class Snapshots {
    private final Dialer dialer;
    private final EgressGuard egress;

    public Snapshots(Dialer dialer, EgressGuard egress) {
        this.dialer = dialer;
        this.egress = egress;
    }

    private record Source(Contact contact, Probe.Answer answer) {}

    /** A snapshot that fails its check never replaces what the key held. */
    Transfer.Saved save(SaveOrder order) {
        Source source = newest(order.sources());
        Instant time = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        long revision = source.answer().revision();
        String key = order.series()
                ? SnapshotName.of(order.to().key(), revision, time)
                : order.to().key();
        try (Bucket bucket = new Bucket(order.to(), egress);
                Upload upload = bucket.upload(key);
                Line line = dialer.dial(source.contact())) {
            SnapshotCheck check = new SnapshotCheck();
            line.snapshot(order.timeout(), piece -> {
                check.accept(piece);
                upload.accept(piece);
            });
            check.finish();
            upload.complete();
        } catch (Problem e) {
            throw new Problem(
                    "the snapshot of %s failed: %s".formatted(source.contact().name(), Problem.describe(e)), e);
        }
        return new Transfer.Saved(
                order.to().withKey(key).toString(), revision, source.answer().version(), time);
    }

    void verify(Location at) {
        SnapshotCheck check = new SnapshotCheck();
        in(at, bucket -> bucket.read(check::accept));
        check.finish();
    }

    void in(Location at, Consumer<Bucket> work) {
        try (Bucket bucket = new Bucket(at, egress)) {
            work.accept(bucket);
        }
    }

    /** A member without a quorum will do, since that is when a snapshot is needed most. */
    private Source newest(List<Contact> contacts) {
        List<Probe> probes = dialer.probe(contacts, Runnable::run);
        return IntStream.range(0, contacts.size())
                .boxed()
                .flatMap(i -> probes.get(i).answer().map(answer -> new Source(contacts.get(i), answer)).stream())
                .filter(source -> !source.answer().learner())
                .max(Comparator.comparingLong(source -> source.answer().revision()))
                .orElseThrow(() -> new Problem("no endpoint can give a snapshot: "
                        + probes.stream()
                                .map(probe -> probe.name() + ": " + probe.fault())
                                .collect(joining("; "))));
    }
}
