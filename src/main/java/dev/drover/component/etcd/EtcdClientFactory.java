package dev.drover.component.etcd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.component.egress.EgressPolicy;
import dev.drover.component.etcd.model.ClientTls;
import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.kube.cache.KubeCluster;
import dev.drover.component.kube.client.PodTunnel;
import dev.drover.component.kube.client.ResourceType;
import dev.drover.component.kube.remote.ClientKeyAlgorithm;
import dev.drover.component.model.DroverException;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Creates clients for the etcd members that one namespace may reach, which are its own Pods and the hosts listed for it
 * in {@code drover.etcd.backup-endpoints}. When Drover runs outside the Kubernetes cluster and cannot reach Pod
 * addresses, the client goes through a port-forward tunnel.
 */
public final class EtcdClientFactory {
    private static final String SETTING = "drover.etcd.backup-endpoints";
    private static final String NO_POD = "no running Pod serves that port";

    /**
     * This record holds the result of a probe, with the address of the member that was probed. For a Service, that is
     * the address of one of its Pods.
     */
    public record Probed(MemberAddress address, MemberProbe probe) {}

    private final KubeCluster cluster;
    private final EgressPolicy egress;
    private final String namespace;
    private final List<String> otherHosts;

    /**
     * Creates the factory for one namespace.
     *
     * @param otherHosts the hosts that the namespace may reach besides its own Pods, written as entries of an egress
     *     allow-list
     */
    public EtcdClientFactory(KubeCluster cluster, EgressPolicy egress, String namespace, List<String> otherHosts) {
        this.cluster = cluster;
        this.egress = egress;
        this.namespace = namespace;
        this.otherHosts = otherHosts;
    }

    /**
     * Creates a client, which the caller must close. No request is sent to etcd yet. The address of a Service leads to
     * the first of the Service's Pods.
     */
    public EtcdMemberClient connect(MemberAddress memberAddress) {
        return open(resolve(memberAddress).stream().findFirst().orElseThrow(() -> new DroverException(NO_POD)));
    }

    /**
     * Probes the members concurrently, including each Pod of a Service. A member that cannot be reached gives a probe
     * that describes the error, and causes no exception.
     */
    public List<Probed> probe(List<MemberAddress> memberAddresses, Executor threads) {
        List<CompletableFuture<Probed>> probes = new ArrayList<>();
        for (MemberAddress memberAddress : memberAddresses) {
            List<MemberAddress> members = resolve(memberAddress);
            if (members.isEmpty()) {
                probes.add(CompletableFuture.completedFuture(
                        new Probed(memberAddress, MemberProbe.unanswered(memberAddress.name(), NO_POD))));
            }
            members.forEach(member ->
                    probes.add(CompletableFuture.supplyAsync(() -> new Probed(member, probe(member)), threads)));
        }
        return probes.stream().map(CompletableFuture::join).toList();
    }

    private List<MemberAddress> resolve(MemberAddress memberAddress) {
        if (memberAddress.pod() != null) {
            return List.of(memberAddress);
        }
        MemberAddress qualified = memberAddress.within(namespace);
        return new NamespacePods(cluster, namespace).resolve(qualified).orElse(List.of(qualified));
    }

    private EtcdMemberClient open(MemberAddress memberAddress) {
        ChannelCredentials credentials = Optional.ofNullable(memberAddress.tls())
                .map(EtcdClientFactory::credentials)
                .orElseGet(InsecureChannelCredentials::create);
        Optional<PodTunnel> tunnel = Optional.ofNullable(memberAddress.pod())
                // Drover has a kubeconfig context only when it runs outside the Kubernetes cluster.
                .filter(pod -> cluster.context().isPresent())
                .map(pod -> cluster.api(ResourceType.PODS).forward(pod, memberAddress.port()));
        InetSocketAddress address = tunnel.map(
                        open -> new InetSocketAddress(InetAddress.getLoopbackAddress(), open.port()))
                .orElseGet(() -> new InetSocketAddress(address(memberAddress), memberAddress.port()));
        return new EtcdMemberClient(
                NettyChannelBuilder.forAddress(address, credentials)
                        .overrideAuthority(memberAddress.serverName() + ":" + memberAddress.port())
                        .disableRetry()
                        // By default the window grows with the speed of a snapshot, and so does the memory that buffers
                        // it.
                        .flowControlWindow(NettyChannelBuilder.DEFAULT_FLOW_CONTROL_WINDOW)
                        .build(),
                tunnel,
                Optional.ofNullable(memberAddress.login()));
    }

    private MemberProbe probe(MemberAddress memberAddress) {
        try (EtcdMemberClient client = open(memberAddress)) {
            return client.probe(memberAddress.name());
        } catch (DroverException e) {
            return MemberProbe.unanswered(memberAddress.name(), DroverException.describe(e));
        }
    }

    private InetAddress address(MemberAddress memberAddress) {
        if (memberAddress.pod() == null && otherHosts.isEmpty()) {
            throw new DroverException("it leads to no Pod of the namespace %s. An administrator can allow it in %s"
                    .formatted(namespace, SETTING));
        }
        try {
            return memberAddress.pod() != null
                    ? InetAddress.getByName(memberAddress.host())
                    : egress.narrowedTo(SETTING, otherHosts).resolve(memberAddress.host())[0];
        } catch (UnknownHostException e) {
            throw new DroverException(
                    e instanceof EgressPolicy.Forbidden
                            ? DroverException.describe(e)
                            : "the host %s is not known".formatted(memberAddress.host()),
                    e);
        }
    }

    /**
     * Loads the client's certificate and key. gRPC reads only keys in PKCS #8, so the key is read by the Kubernetes
     * client, which also understands the formats that cfssl and OpenSSL write.
     */
    private static ChannelCredentials credentials(ClientTls tls) {
        Config identity = Config.empty();
        identity.setClientCertData(tls.certificate());
        identity.setClientKeyData(tls.key());
        try {
            ClientKeyAlgorithm.setAlgorithm(identity);
            // The CA is parsed here only to fail early if it is not a certificate.
            CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(tls.ca().getBytes(UTF_8)));
            return TlsChannelCredentials.newBuilder()
                    .keyManager(SSLUtils.keyManagers(identity))
                    .trustManager(new ByteArrayInputStream(tls.ca().getBytes(UTF_8)))
                    .build();
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            throw new DroverException("the client's Secret does not hold a certificate, a key and a CA in PEM", e);
        }
    }
}
