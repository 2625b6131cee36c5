package dev.drover.capability.stacks;

import static java.util.Objects.requireNonNull;

import dev.drover.component.model.DroverException;
import dev.drover.component.model.data.FoundObjects;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.object.ObjectRef;
import dev.drover.component.model.ownership.UserIntent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns a resource, and the objects that it refers to, into the {@link StackInputs} of its stack. */
final class InputResolver {
    final KubeObject resource;
    final StackKind kind;
    final StackPolicy policy;
    final AccountGrant grant;
    final TemplateAccess access;

    private final List<KubeObject> siblings;
    private final List<StackKind> kinds;

    /** Takes the siblings, which are the other resources of the kind and namespace, if the kind's rules need them. */
    InputResolver(
            KubeObject resource,
            List<KubeObject> siblings,
            StackKind kind,
            List<StackKind> kinds,
            StackPolicy policy,
            AccountGrant grant) {
        this.resource = resource;
        this.siblings = siblings;
        this.kind = kind;
        this.kinds = kinds;
        this.policy = policy;
        this.grant = grant;
        this.access = new TemplateAccess(resource, kind, policy, grant);
    }

    /** Returns the objects that {@link #resolve} needs. */
    List<ObjectRef> references() {
        Stream<ObjectRef> sources = kind.mapping().anyTemplate()
                ? ListedParameters.references(resource, kinds)
                : MappedParameters.references(resource, siblings, kind);
        return Stream.concat(sources, access.reference().stream()).distinct().toList();
    }

    /** Whether other resources contribute to one of this resource's parameters. */
    boolean hasSiblings() {
        return kind.rules(resource).stream()
                .flatMap(rule -> rule.group(resource, siblings))
                .anyMatch(member -> !member.name().equals(resource.name()));
    }

    StackInputs resolve(FoundObjects found, UserIntent intent) {
        try {
            return resolveOrThrow(found, intent);
        } catch (DroverException e) {
            return new StackInputs.Unresolved(
                    e instanceof StackInputs.InputMissing ? StackState.Waiting : StackState.Invalid,
                    DroverException.describe(e));
        }
    }

    private StackInputs resolveOrThrow(FoundObjects found, UserIntent intent) {
        refuseDynamicReference(DynamicReferences.firstIn(resource, kind));
        Optional<KubeObject> custom = access.customTemplate(found);
        String customText =
                custom.map(object -> object.text("data", "template")).orElse("");
        StackTemplate template = custom.isPresent() ? StackTemplate.parse(customText) : kind.template();
        List<String> capabilities = access.capabilities(custom, template);
        Map<String, List<?>> lists = new TreeMap<>();
        for (PropertyRule rule : kind.mapping().properties()) {
            List<?> items = rule.itemsIn(resource);
            if (!items.isEmpty()) {
                lists.put(rule.to(), items);
                template = template.withItems(rule.to(), items);
            }
        }
        template = template.fitsInline() ? template : uploaded(template, lists.isEmpty() ? custom : Optional.empty());
        Map<String, String> tags = kind.mapping().tags() ? StackTags.ofSpec(resource) : Map.of();
        StackInputs.Parameters parameters = kind.mapping().anyTemplate()
                ? ListedParameters.of(resource, found, kinds, template)
                : MappedParameters.of(resource, siblings, found, kind, template);
        refuseOutputsOfOtherAccounts(found);
        // A value may also come from a Secret, a ConfigMap or the output of a template that the namespace has written.
        refuseDynamicReference(parameters.given().entrySet().stream()
                .filter(parameter -> DynamicReferences.occursIn(parameter.getValue()))
                .map(parameter -> "the parameter " + parameter.getKey())
                .findFirst());
        // A spec that uses none of the later additions has the digest that stored format 1 gave it.
        String digest = tags.isEmpty() && capabilities.isEmpty() && lists.isEmpty()
                ? Digest.of(parameters.forDigest(), customText)
                : Digest.of(parameters.forDigest(), customText, tags, capabilities, lists);
        Optional<String> importName = awsName(parameters)
                .filter(name -> intent.adopt() && custom.isEmpty() && !policy.reserves(name, kinds))
                .filter(name -> grant.account
                        .filter(account -> account.allowsImportOf(name))
                        .isPresent());
        return new StackInputs.Resolved(
                template, parameters, digest, custom.isPresent(), !lists.isEmpty(), tags, capabilities, importName);
    }

    /** Returns the name that the spec gives an importable AWS resource; empty if AWS generates the name. */
    private Optional<String> awsName(StackInputs.Parameters parameters) {
        StackKind.Importable importable = kind.mapping().importable();
        Optional<String> name = Optional.ofNullable(
                importable == null ? null : parameters.given().get(importable.name()));
        if (name.filter(text -> namedInSpec(requireNonNull(importable)) && policy.reserves(text, kinds))
                .isPresent()) {
            throw new DroverException("Drover itself uses the name %s. Choose another.".formatted(name.orElseThrow()));
        }
        return name;
    }

    /** A bucket has the resource's own name, and an S3Bucket may well have created the bucket for templates. */
    private boolean namedInSpec(StackKind.Importable importable) {
        return kind.rules(resource).stream()
                .anyMatch(rule ->
                        rule.name().equals(importable.name()) && rule.from().startsWith("spec."));
    }

    private StackTemplate uploaded(StackTemplate template, Optional<KubeObject> source) {
        KubeObject object = source.filter(found -> policy.trusts(found.namespace()))
                .orElseThrow(() -> new DroverException("the template has more than the %d bytes that AWS takes inline"
                        .formatted(StackTemplate.MAX_INLINE_BYTES)));
        String url = TemplatePlan.uploadedUrl(object, policy)
                .orElseThrow(() -> new StackInputs.InputMissing(
                        "the template %s to be uploaded".formatted(ObjectRef.key(object.namespace(), object.name()))));
        return new StackTemplate(template.text(), template.declared(), url);
    }

    /**
     * Whoever controls an account, or may write templates for it, decides the outputs of its stacks. If such an output
     * were believed in another account, a subscription there could read any topic and overwrite the policy of any queue.
     */
    private void refuseOutputsOfOtherAccounts(FoundObjects found) {
        if (access.mayWriteTemplates()) {
            return;
        }
        List<KubeObject> sources = kind.rules(resource).stream()
                .flatMap(rule -> rule.reference(resource).flatMap(found::get).stream())
                .toList();
        for (KubeObject source : sources) {
            String account = source.text("status", "memory", "account");
            if (!account.isEmpty() && !account.equals(grant.name())) {
                throw new DroverException(
                        "%s is in the AwsAccount %s, and this resource is not. Create both in the same account."
                                .formatted(source, account));
            }
        }
    }

    private void refuseDynamicReference(Optional<String> field) {
        if (field.isPresent() && !access.mayWriteTemplates()) {
            throw new DroverException(
                    ("%s holds a dynamic reference, or the start of one, which CloudFormation would resolve with Drover's AWS permissions."
                                    + " Write the value itself, or have this namespace added to drover.stacks.trusted-namespaces.")
                            .formatted(field.get()));
        }
    }
}
