package dev.drover.component.snapshot.model;

/** A URL at which anyone can download one snapshot, for a while. */
public record SignedLink(String url) {
    @Override
    public String toString() {
        return "SignedLink[hidden]";
    }
}
