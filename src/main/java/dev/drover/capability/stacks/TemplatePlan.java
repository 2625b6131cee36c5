package dev.drover.capability.stacks;

import dev.drover.component.cloudformation.model.AwsTarget;
import dev.drover.component.cloudformation.model.TemplateCopy;
import dev.drover.component.cloudformation.model.TemplateUpload;
import dev.drover.component.model.DroverException;
import dev.drover.component.model.json.Digest;
import dev.drover.component.model.json.Json;
import dev.drover.component.model.object.KubeObject;
import dev.drover.component.model.ownership.ResourceIdentity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides what one reconcile of a CloudFormationTemplate has to upload to S3 or delete there. Routes have it in the
 * variable {@code template}, and read its public methods.
 */
public final class TemplatePlan {
    private final KubeObject resource;
    private final StackPolicy policy;
    private final Optional<TemplateUpload> storedUpload;
    private final Optional<TemplateUpload> desiredUpload;
    private final Optional<String> validationError;
    private final boolean deleting;
    private final boolean allowedByAccount;
    private final boolean copyIsCurrent;
    private final @Nullable String ownershipError;

    /** Takes whether an AwsAccount lets the template's namespace bring its own templates. */
    TemplatePlan(KubeObject resource, boolean deleting, boolean allowedByAccount, StackPolicy policy) {
        this(resource, deleting, allowedByAccount, policy, /* copyIsCurrent= */ false, /* ownershipError= */ null);
    }

    private TemplatePlan(
            KubeObject resource,
            boolean deleting,
            boolean allowedByAccount,
            StackPolicy policy,
            boolean copyIsCurrent,
            @Nullable String ownershipError) {
        this.copyIsCurrent = copyIsCurrent;
        this.ownershipError = ownershipError;
        this.resource = resource;
        this.policy = policy;
        this.deleting = deleting;
        this.allowedByAccount = allowedByAccount;
        this.storedUpload = Optional.ofNullable(resource.at("status", "upload"))
                .map(upload -> Json.convert(upload, TemplateUpload.class));
        // The key includes the resource's namespace and name, so that no two resources share a key.
        String file = resource.text("data", "key").isEmpty() ? resource.name() : resource.text("data", "key");
        String key = String.join("/", policy.prefix(), resource.namespace(), resource.name(), file);
        // The bucket is in Drover's own account, which only a trusted namespace may write to.
        this.desiredUpload = policy.bucket().isEmpty() || !policy.trusts(resource.namespace())
                ? Optional.empty()
                : Optional.of(new TemplateUpload(policy.bucket(), key, Digest.of(resource.text("data", "template"))));
        this.validationError = validationError(resource, file, allowedByAccount, policy);
    }

    /**
     * Returns the URL of the template's copy in S3; empty unless the status shows that the current text is uploaded.
     */
    static Optional<String> uploadedUrl(KubeObject resource, StackPolicy policy) {
        TemplatePlan plan = new TemplatePlan(resource, /* deleting= */ false, /* allowedByAccount= */ false, policy);
        return plan.storedUpload.equals(plan.desiredUpload) ? plan.desiredUpload.map(plan::url) : Optional.empty();
    }

    /**
     * Returns the plan for a key under which S3 already holds a copy. A copy without ownership labels counts as this
     * resource's, since the only evidence is its key, which holds the prefix, the namespace and the name.
     */
    TemplatePlan withCopy(TemplateCopy copy, ResourceIdentity identity) {
        TemplateUpload upload = desiredUpload.orElseThrow();
        boolean own = copy.labels().uid().isEmpty() || identity.claim(copy.labels()) == ResourceIdentity.Claim.OWN;
        String error =
                "%s was uploaded by another cluster, and is left alone. %s If both clusters run, give each a drover.cluster-name of its own."
                        .formatted(upload, ResourceIdentity.howToConfirm(copy.labels()));
        return new TemplatePlan(
                resource,
                deleting,
                allowedByAccount,
                policy,
                copy.digest().equals(upload.digest()),
                own ? null : error);
    }

    /**
     * Returns the location that must be read before an upload, or null if the status already names that location. A new
     * location may hold a copy from an earlier resource of the same name, or from another cluster.
     */
    public @Nullable TemplateUpload uncheckedUpload() {
        return locationUnchanged() ? null : desiredUpload.orElse(null);
    }

    /** Returns the reason why this resource may not overwrite the copy in S3, or null if it may. */
    public @Nullable String ownershipError() {
        return ownershipError;
    }

    public @Nullable String validationError() {
        return validationError.orElse(null);
    }

    /** Returns the copy to delete from S3, or null. An invalid edit leaves the last valid copy in place. */
    public @Nullable TemplateUpload outdatedUpload() {
        boolean outdated = deleting || (validationError.isEmpty() && !locationUnchanged());
        return outdated ? storedUpload.orElse(null) : null;
    }

    /** Returns the copy to upload, or null if there is no bucket or S3 has the current text. */
    public @Nullable TemplateUpload pendingUpload() {
        return copyIsCurrent || desiredUpload.equals(storedUpload) ? null : desiredUpload.orElse(null);
    }

    /**
     * Returns the status to store before an upload, which has the location but no digest yet. After a crash, the copy
     * can thus be found and deleted, but does not count as uploaded.
     */
    public Map<String, Object> uploadingStatus() {
        TemplateUpload upload = desiredUpload.orElseThrow();
        return Map.of("upload", new TemplateUpload(upload.bucket(), upload.key(), ""));
    }

    /** Returns the status to store after a successful upload, or when no upload is needed. */
    public Map<String, @Nullable Object> uploadedStatus() {
        String before = resource.text("status", "resourceStatus");
        boolean edited = before.equals("UPLOAD_COMPLETE")
                && !(resource.at("status", "observedGeneration") instanceof Number observed
                        && observed.longValue() == resource.generation());
        Map<String, @Nullable Object> status = new HashMap<>();
        status.put(
                "resourceStatus", edited || before.equals("UPDATE_COMPLETE") ? "UPDATE_COMPLETE" : "UPLOAD_COMPLETE");
        status.put("resourceStatusReason", "");
        status.put("upload", desiredUpload.orElse(null));
        return status;
    }

    public Map<String, Object> outputPatch() {
        return Map.of("output", Map.of("url", desiredUpload.map(this::url).orElse("")));
    }

    /** Whether the status names the desired bucket and key, whatever text was uploaded there. */
    private boolean locationUnchanged() {
        return storedUpload.map(TemplateUpload::toString).equals(desiredUpload.map(TemplateUpload::toString));
    }

    private String url(TemplateUpload upload) {
        return "https://s3.%s.%s/%s/%s"
                .formatted(policy.region(), AwsTarget.domainOf(policy.region()), upload.bucket(), upload.key());
    }

    private static Optional<String> validationError(
            KubeObject resource, String file, boolean allowedByAccount, StackPolicy policy) {
        boolean trusted = policy.trusts(resource.namespace());
        if (!trusted && !allowedByAccount) {
            return Optional.of(
                    "a template runs with Drover's AWS permissions, so its namespace must be in drover.stacks.trusted-namespaces, or in an AwsAccount with allowTemplates");
        }
        if (!file.matches("[-\\w.]+(/[-\\w.]+)*") || file.contains("..")) {
            return Optional.of(
                    "data.key \"%s\" is not a plain path of letters, digits, dots, dashes and slashes".formatted(file));
        }
        try {
            return StackTemplate.parse(resource.text("data", "template")).fitsInline()
                            || (trusted && !policy.bucket().isEmpty())
                    ? Optional.empty()
                    : Optional.of("a template of more than %d bytes needs drover.stacks.bucket and a trusted namespace"
                            .formatted(StackTemplate.MAX_INLINE_BYTES));
        } catch (DroverException e) {
            return Optional.of(DroverException.describe(e));
        }
    }
}
