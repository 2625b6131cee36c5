package dev.drover.capability.clusters;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.connection.Kubeconfig;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This record says when a cluster's certificates expire. Routes know it as the variable {@code certificates}.
 *
 * <p>The kubeconfig's client certificate stands for those of the masters. It is issued together with theirs, by a
 * create or a renewal, and whatever renews only some of theirs leaves the kubeconfig alone. So it is never the younger.
 *
 * @param expireAt when the client certificate or the cluster's authority expires, whichever is first; null if the
 *     kubeconfig holds neither
 * @param daysLeft the whole days until {@code expireAt}, or {@link #NEVER}
 * @param renewableDaysLeft the whole days until the client certificate expires, or {@link #NEVER}. A renewal does not
 *     extend the authority.
 * @param daysSinceRenewal the whole days since the last renewal succeeded or failed, or {@link #NEVER}
 * @param renewalRequested whether the annotation {@code drover.dev/renew-certificates} has a new value
 * @param renewalFailure why the last renewal failed; "" if it did not
 */
public record ClusterCertificates(
        @Nullable Instant expireAt,
        long daysLeft,
        long renewableDaysLeft,
        long daysSinceRenewal,
        boolean renewalRequested,
        String renewalFailure) {

    /** This number of days stands for an event that has no date. */
    private static final long NEVER = 99_999;

    static ClusterCertificates of(ObservedCluster seen) {
        Optional<Instant> client = expiries(seen, config -> config.user().text("client-certificate-data")).stream()
                .min(Comparator.naturalOrder());
        // While an authority is being replaced, a kubeconfig holds both the old and the new one.
        Optional<Instant> authority =
                expiries(seen, config -> config.cluster().text("certificate-authority-data")).stream()
                        .max(Comparator.naturalOrder());
        Optional<Instant> first =
                Stream.concat(client.stream(), authority.stream()).min(Comparator.naturalOrder());
        Function<Instant, Long> daysUntil =
                time -> Duration.between(seen.observedAt, time).toDays();
        RenewalRecord last = seen.memory.lastRenewal();
        String request = seen.cluster.resource.annotation(RenewalRecord.ANNOTATION);
        return new ClusterCertificates(
                first.orElse(null),
                first.map(daysUntil).orElse(NEVER),
                client.map(daysUntil).orElse(NEVER),
                Optional.ofNullable(last.endedAt())
                        .map(daysUntil)
                        .map(days -> -days)
                        .orElse(NEVER),
                !request.isEmpty() && !request.equals(last.request()),
                last.failure());
    }

    /** Returns the status field that shows the expiry. */
    public Status status() {
        return new Status(expireAt == null ? null : expireAt.toString());
    }

    /** This record holds the status field for the expiry. A null value removes the field. */
    public record Status(@Nullable String certificatesExpireAt) {}

    /** Reads a field of the kubeconfig. What cannot be read has no expiry, and the connection reports the cause. */
    private static List<Instant> expiries(ObservedCluster seen, Function<Kubeconfig, String> field) {
        try {
            byte[] pem = Base64.getMimeDecoder().decode(field.apply(Kubeconfig.parse(seen.kubeconfigText())));
            return CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem)).stream()
                    .map(certificate ->
                            ((X509Certificate) certificate).getNotAfter().toInstant())
                    .toList();
        } catch (DroverException | CertificateException | IllegalArgumentException unreadable) {
            return List.of();
        }
    }
}
