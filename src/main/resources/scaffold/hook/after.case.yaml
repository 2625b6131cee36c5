name: @HOOK@ records an Event
@SCENARIO@
    expect: {events: [@REASON@]}
