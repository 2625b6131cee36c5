package dev.drover.component.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.egress.EgressGuard;
import dev.drover.component.etcd.model.ClientTls;
import dev.drover.component.etcd.model.Contact;
import dev.drover.component.etcd.model.Probe;
import dev.drover.component.kube.ClientKey;
import dev.drover.component.kube.Cluster;
import dev.drover.component.kube.ResourceType;
import dev.drover.component.kube.Tunnel;
import dev.drover.component.model.Problem;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Opens a line to a member. From outside the cluster, where no Pod's address is in reach, it goes through a tunnel. */
public final class Dialer {
    private final Cluster cluster;
    private final EgressGuard egress;

    public Dialer(Cluster cluster, EgressGuard egress) {
        this.cluster = cluster;
        this.egress = egress;
    }

    /** Sends nothing yet. The caller closes the line. */
    public Line dial(Contact contact) {
        ChannelCredentials credentials =
                contact.tls().map(Dialer::credentials).orElseGet(InsecureChannelCredentials::create);
        Optional<Tunnel> tunnel = contact.pod()
                .filter(pod -> cluster.context().isPresent())
                .map(pod -> cluster.api(ResourceType.PODS).forward(pod, contact.port()));
        InetSocketAddress address = tunnel.map(
                        open -> new InetSocketAddress(InetAddress.getLoopbackAddress(), open.port()))
                .orElseGet(() -> new InetSocketAddress(address(contact), contact.port()));
        return new Line(
                NettyChannelBuilder.forAddress(address, credentials)
                        .overrideAuthority(contact.serverName() + ":" + contact.port())
                        .disableRetry()
                        .build(),
                tunnel);
    }

    /** Asks the members side by side. One that fails is a probe with a fault, and no error. */
    public List<Probe> probe(List<Contact> contacts, Executor threads) {
        List<CompletableFuture<Probe>> probes = contacts.stream()
                .map(contact -> CompletableFuture.supplyAsync(() -> probe(contact), threads))
                .toList();
        return probes.stream().map(CompletableFuture::join).toList();
    }

    private Probe probe(Contact contact) {
        try (Line line = dial(contact)) {
            return line.probe(contact.name());
        } catch (Problem e) {
            return Probe.silent(contact.name(), Problem.describe(e));
        }
    }

    private InetAddress address(Contact contact) {
        try {
            return contact.pod().isPresent()
                    ? InetAddress.getByName(contact.host())
                    : egress.resolve(contact.host())[0];
        } catch (UnknownHostException e) {
            throw new Problem(
                    e instanceof EgressGuard.Forbidden
                            ? Problem.describe(e)
                            : "the host %s is not known".formatted(contact.host()),
                    e);
        }
    }

    /** gRPC reads only keys in PKCS #8. The Kubernetes client also reads those that cfssl and OpenSSL write. */
    private static ChannelCredentials credentials(ClientTls tls) {
        Config identity = Config.empty();
        identity.setClientCertData(tls.certificate());
        identity.setClientKeyData(tls.key());
        try {
            ClientKey.setAlgorithm(identity);
            CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(tls.ca().getBytes(UTF_8)));
            return TlsChannelCredentials.newBuilder()
                    .keyManager(SSLUtils.keyManagers(identity))
                    .trustManager(new ByteArrayInputStream(tls.ca().getBytes(UTF_8)))
                    .build();
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new Problem("the client's Secret does not hold a certificate, a key and a CA in PEM", e);
        }
    }
}
