package dev.drover.component.etcd;

import static dev.drover.component.etcd.EtcdOperation.CHANGE;
import static dev.drover.component.etcd.EtcdOperation.MEMBERS;

import dev.drover.component.etcd.model.MemberAddress;
import dev.drover.component.etcd.model.MemberChange;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Json;
import dev.drover.engine.run.GuardedProducer;
import dev.drover.engine.run.OperationEndpoint;
import dev.drover.engine.run.OperationGuard;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;

/** This endpoint reads and checks the options of one {@code etcd:} operation, and has {@link EtcdComponent} run it. */
public final class EtcdEndpoint extends OperationEndpoint<EtcdOperation> {

    private final EtcdComponent component;
    private final OperationGuard guard;

    EtcdEndpoint(String uri, EtcdComponent component, EtcdOperation operation, OperationGuard guard) {
        super(uri, component, "etcd", operation);
        this.component = component;
        this.guard = guard;
    }

    public List<MemberAddress> memberAddresses(Exchange exchange) {
        Object given = required(MEMBERS, exchange);
        // The parser accepts only a YAML object, so the text of the list is wrapped as the value of a field.
        Object parsed = given instanceof String text
                ? tree("members:\n" + text.indent(2)).get("members")
                : given;
        String subject = "The option members of " + this;
        if (!(parsed instanceof List<?> items)) {
            throw new DroverException(subject + " must be a list.");
        }
        List<MemberAddress> memberAddresses = items.stream()
                .map(item -> item instanceof MemberAddress memberAddress
                        ? memberAddress
                        : Json.convertStrictly(Json.object(item), MemberAddress.class, subject))
                .toList();
        if (memberAddresses.stream()
                        .filter(memberAddress -> memberAddress.pod() == null)
                        .count()
                > MemberAddress.MAX_COUNT) {
            throw new DroverException("%s has more than %d entries.".formatted(subject, MemberAddress.MAX_COUNT));
        }
        return memberAddresses;
    }

    public MemberChange change(Exchange exchange) {
        MemberChange change = required(CHANGE, exchange);
        boolean adding = operation() == EtcdOperation.ADD;
        if (adding
                ? change.peerUrl().isEmpty()
                : operation().needsMemberId() && !change.memberId().matches("\\p{XDigit}{1,16}")) {
            throw new DroverException("The option change of %s needs the field %s."
                    .formatted(this, adding ? "peerUrl" : "memberId, in hex"));
        }
        return change;
    }

    @Override
    public Producer createProducer() {
        return new GuardedProducer(this, guard) {
            @Override
            protected Optional<Action> prepare(Exchange exchange) {
                String namespace = namespace(exchange);
                if (operation() == EtcdOperation.INSPECT) {
                    return Optional.of(new Action(
                            describeCall(""),
                            () -> setOutput(exchange, component.inspect(namespace, memberAddresses(exchange)))));
                }
                MemberChange change = change(exchange);
                return Optional.of(new Action(
                        describeCall(change.memberName()), () -> component.change(namespace, operation(), change)));
            }
        };
    }
}
