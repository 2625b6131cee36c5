package dev.drover.component.etcd;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.drover.component.etcd.model.EtcdLogin;
import dev.drover.component.etcd.model.EtcdMember;
import dev.drover.component.etcd.model.MemberProbe;
import dev.drover.component.etcd.model.RetryableEtcdException;
import dev.drover.component.kube.client.PodTunnel;
import dev.drover.component.model.DroverException;
import io.etcd.jetcd.api.AlarmMember;
import io.etcd.jetcd.api.AlarmRequest;
import io.etcd.jetcd.api.AlarmResponse;
import io.etcd.jetcd.api.AlarmType;
import io.etcd.jetcd.api.AuthGrpc;
import io.etcd.jetcd.api.AuthenticateRequest;
import io.etcd.jetcd.api.ClusterGrpc;
import io.etcd.jetcd.api.CompactionRequest;
import io.etcd.jetcd.api.DefragmentRequest;
import io.etcd.jetcd.api.KVGrpc;
import io.etcd.jetcd.api.MaintenanceGrpc;
import io.etcd.jetcd.api.MemberAddRequest;
import io.etcd.jetcd.api.MemberListRequest;
import io.etcd.jetcd.api.MemberPromoteRequest;
import io.etcd.jetcd.api.MemberRemoveRequest;
import io.etcd.jetcd.api.MoveLeaderRequest;
import io.etcd.jetcd.api.RangeRequest;
import io.etcd.jetcd.api.SnapshotRequest;
import io.etcd.jetcd.api.StatusRequest;
import io.etcd.jetcd.api.StatusResponse;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.AbstractStub;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** This class is a gRPC connection to one member. It fails with a {@link DroverException}, and repeats only a request that etcd has refused for want of a login. */
public final class EtcdMemberClient implements AutoCloseable {
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(3);
    private static final Duration CHANGE_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration MAINTENANCE_TIMEOUT = Duration.ofMinutes(5);
    private static final Metadata.Key<String> TOKEN = Metadata.Key.of("token", Metadata.ASCII_STRING_MARSHALLER);
    private static final Pattern RETRYABLE_ERROR =
            Pattern.compile("unhealthy cluster|in sync with leader|not enough started members");
    private static final Pattern AUTH_ERROR = Pattern.compile("permission denied|user name is empty");

    private final ManagedChannel channel;
    private final Optional<PodTunnel> tunnel;
    private final Optional<EtcdLogin> login;

    /** The headers of each request, which hold the token once the client has logged in. */
    private final Metadata headers = new Metadata();

    EtcdMemberClient(ManagedChannel channel, Optional<PodTunnel> tunnel, Optional<EtcdLogin> login) {
        this.channel = channel;
        this.tunnel = tunnel;
        this.login = login;
    }

    /**
     * Asks the member for its status, its health and its member list. The member list is read last, because after a
     * linearizable read has succeeded the list includes every earlier change.
     */
    MemberProbe probe(String name) {
        StatusResponse status;
        try {
            status = status();
        } catch (DroverException e) {
            // From 3.5.28 on, the status needs a login, which a learner refuses.
            if (DroverException.describe(e).contains("not supported for learner")) {
                return MemberProbe.unanswered(name, MemberProbe.LEARNER);
            }
            throw e;
        }
        String readError = status.getIsLearner() ? MemberProbe.LEARNER : linearizableReadError();
        return new MemberProbe(
                name,
                readError,
                new MemberProbe.Answer(
                        hex(status.getHeader().getClusterId()),
                        status.getLeader() == status.getHeader().getMemberId(),
                        status.getIsLearner(),
                        status.getVersion(),
                        status.getHeader().getRevision(),
                        status.getDbSize(),
                        status.getDbSizeInUse() == 0 ? 0 : Math.max(status.getDbSize() - status.getDbSizeInUse(), 0),
                        status.getErrorsList().stream()
                                .filter(error -> error.contains("alarm:"))
                                .map(error -> error.replaceFirst(".*alarm:", "").strip())
                                .toList(),
                        status.getIsLearner() ? List.of() : members()));
    }

    /**
     * Fails unless the member has the given cluster ID. The check is needed because a Pod's IP address may have been
     * reused by a member of another etcd cluster.
     */
    public void expectCluster(String id) {
        if (!hex(status().getHeader().getClusterId()).equals(id)) {
            throw new DroverException("it belongs to another cluster");
        }
    }

    void add(String peerUrl, boolean learner) {
        send(() -> cluster(CHANGE_TIMEOUT)
                .memberAdd(MemberAddRequest.newBuilder()
                        .addPeerURLs(peerUrl)
                        .setIsLearner(learner)
                        .build()));
    }

    void promote(String memberId) {
        send(() -> cluster(CHANGE_TIMEOUT)
                .memberPromote(
                        MemberPromoteRequest.newBuilder().setID(id(memberId)).build()));
    }

    void remove(String memberId) {
        send(() -> cluster(CHANGE_TIMEOUT)
                .memberRemove(
                        MemberRemoveRequest.newBuilder().setID(id(memberId)).build()));
    }

    void moveLeader(String memberId) {
        send(() -> maintenance(CHANGE_TIMEOUT)
                .moveLeader(
                        MoveLeaderRequest.newBuilder().setTargetID(id(memberId)).build()));
    }

    /** Compacts up to the current revision, and waits until this member has removed the history from its database. */
    void compact() {
        CompactionRequest request = CompactionRequest.newBuilder()
                .setRevision(status().getHeader().getRevision())
                .setPhysical(true)
                .build();
        try {
            send(() -> withDeadline(MAINTENANCE_TIMEOUT, KVGrpc.newBlockingStub(channel))
                    .compact(request));
        } catch (DroverException e) {
            if (!DroverException.describe(e).contains("has been compacted")) {
                throw e;
            }
        }
    }

    void defragment() {
        send(() -> maintenance(MAINTENANCE_TIMEOUT).defragment(DefragmentRequest.getDefaultInstance()));
    }

    void disarmNoSpace() {
        for (AlarmMember raised : alarm(AlarmRequest.newBuilder().setAction(AlarmRequest.AlarmAction.GET))
                .getAlarmsList()) {
            if (raised.getAlarm() == AlarmType.NOSPACE) {
                alarm(AlarmRequest.newBuilder()
                        .setAction(AlarmRequest.AlarmAction.DEACTIVATE)
                        .setMemberID(raised.getMemberID())
                        .setAlarm(AlarmType.NOSPACE));
            }
        }
    }

    /** Streams a snapshot to the reader in chunks, no faster than the reader consumes them. */
    public void snapshot(Duration timeout, Consumer<byte[]> reader) {
        send(() -> {
            var chunks = maintenance(timeout).snapshot(SnapshotRequest.getDefaultInstance());
            chunks.forEachRemaining(chunk -> reader.accept(chunk.getBlob().toByteArray()));
            return chunks;
        });
    }

    @Override
    public void close() {
        channel.shutdownNow();
        tunnel.ifPresent(PodTunnel::close);
    }

    private StatusResponse status() {
        return send(() -> maintenance(READ_TIMEOUT).status(StatusRequest.getDefaultInstance()));
    }

    private AlarmResponse alarm(AlarmRequest.Builder request) {
        return send(() -> maintenance(CHANGE_TIMEOUT).alarm(request.build()));
    }

    private String linearizableReadError() {
        try {
            sendOnce(() -> withDeadline(READ_TIMEOUT, KVGrpc.newBlockingStub(channel))
                    .range(RangeRequest.newBuilder()
                            .setKey(ByteString.copyFromUtf8("health"))
                            .setCountOnly(true)
                            .build()));
            return "";
        } catch (DroverException e) {
            // etcd checks permissions only after the quorum has confirmed the read, so a refusal proves a quorum.
            return AUTH_ERROR.matcher(DroverException.describe(e)).find() ? "" : "it is not in touch with a quorum";
        }
    }

    private List<EtcdMember> members() {
        return send(() -> cluster(READ_TIMEOUT).memberList(MemberListRequest.getDefaultInstance()))
                .getMembersList()
                .stream()
                .map(entry -> new EtcdMember(
                        hex(entry.getID()),
                        entry.getPeerURLs(0),
                        // A member has a name only once it has started.
                        !entry.getName().isEmpty(),
                        entry.getIsLearner()))
                .toList();
    }

    private ClusterGrpc.ClusterBlockingStub cluster(Duration timeout) {
        return withDeadline(timeout, ClusterGrpc.newBlockingStub(channel));
    }

    private MaintenanceGrpc.MaintenanceBlockingStub maintenance(Duration timeout) {
        return withDeadline(timeout, MaintenanceGrpc.newBlockingStub(channel));
    }

    /**
     * Sends a request, and logs in only if etcd refuses it. A login costs the cluster a write and a password hash, and
     * fails while authentication is off or the quorum is gone.
     */
    private <T> T send(Supplier<T> request) {
        try {
            return sendOnce(request);
        } catch (DroverException e) {
            if (!AUTH_ERROR.matcher(DroverException.describe(e)).find() || headers.containsKey(TOKEN)) {
                throw e;
            }
            EtcdLogin user = login.orElseThrow(
                    () -> new DroverException(
                            "etcd has authentication on. Name the password of a root user in spec.authSecret, or use a client certificate of such a user"));
            headers.put(
                    TOKEN,
                    sendOnce(() -> withDeadline(CHANGE_TIMEOUT, AuthGrpc.newBlockingStub(channel))
                                    .authenticate(AuthenticateRequest.newBuilder()
                                            .setName(user.username())
                                            .setPassword(user.password())
                                            .build()))
                            .getToken());
            return sendOnce(request);
        }
    }

    private <T> T sendOnce(Supplier<T> request) {
        try {
            return request.get();
        } catch (StatusRuntimeException e) {
            String description = describe(e);
            throw RETRYABLE_ERROR.matcher(description).find()
                    ? new RetryableEtcdException(description, e)
                    : new DroverException(description, e);
        }
    }

    /**
     * Describes a failed request. The text of gRPC's own messages is not used, because it contains times and ports,
     * which would change the resource's status in every reconcile.
     */
    private String describe(StatusRuntimeException failure) {
        String description = requireNonNullElse(failure.getStatus().getDescription(), "");
        // etcd passes some errors on as they are, such as those of its disk and of its maintenance calls' login check.
        boolean passedOn = failure.getStatus().getCode() == Status.Code.UNKNOWN && failure.getCause() == null;
        if (description.startsWith("etcdserver:") || (passedOn && !description.isEmpty())) {
            return description;
        }
        if (tunnel.filter(PodTunnel::forbidden).isPresent()) {
            return "from outside the cluster, Drover needs the permission to create pods/portforward";
        }
        if (Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(SSLException.class::isInstance)) {
            return "TLS fails: " + DroverException.describe(failure);
        }
        return failure.getStatus().getCode() == Status.Code.DEADLINE_EXCEEDED
                ? "it does not answer in time"
                : "it does not answer";
    }

    private <S extends AbstractStub<S>> S withDeadline(Duration timeout, S stub) {
        return stub.withDeadlineAfter(timeout).withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    private static String hex(long id) {
        return Long.toHexString(id);
    }

    private static long id(String hex) {
        return Long.parseUnsignedLong(hex, 16);
    }
}
