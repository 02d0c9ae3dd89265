# A bot that answers with mixes, and leaves the draw to Railbird. It remembers nothing, so it can
# be seated with cmd+mixes, and then has more of its luck taken out.
#
#   railbird compare "cmd+mixes:perl examples/programs/mixer.pl" chump
use strict;
use warnings;
use JSON::PP;

$| = 1;    # Send each answer at once.

# 2 for a hand to bet, 1 for a hand to call with, and 0 for the rest.
sub grade {
    my ($hole, $board) = @_;
    my ($one, $other) = $hole =~ /(.)./g;
    my $high_cards = grep { /[TJQKA]/ } $one, $other;
    return $one eq $other ? 2 : $high_cards unless $board;
    my $pairs = grep { index($board, $_) >= 0 } $one, $other;
    return $pairs || ($one eq $other ? 1 : 0);
}

sub mix {
    my ($hand) = @_;
    my $legal  = $hand->{legal};
    my $grade  = grade($hand->{players}[ $hand->{seat} ]{hole}, $hand->{board});
    my $owes   = $legal->{to_call};
    my $calls  = $grade == 2 ? 1 : $grade ? 1 - $owes / ($hand->{pot} + $owes) : 0;
    my $raises = !$legal->{can_raise} ? 0 : $owes ? (0, 0, 0.4)[$grade] : (0.15, 0.5, 0.9)[$grade];
    $calls = 1 unless $owes;

    my @mix = (
        { action => "fold", chance => 1 - $calls,       reason => "the price is too high" },
        { action => "call", chance => $calls - $raises, reason => "it keeps the pot small" },
    );
    if ($raises) {
        my $size = $hand->{menu}[ $#{ $hand->{menu} } / 3 ];
        my $why  = $grade ? "worse hands may call" : "a bluff, so that the good hands get paid";
        push @mix, { action => "raise", to => $size->{to}, chance => $raises, reason => $why };
    }
    return \@mix;
}

while (my $line = <STDIN>) {
    next if $line =~ /"turn":null/;    # Parsing is the slow part.
    my $hand = decode_json($line);
    print encode_json({ turn => $hand->{turn}, mix => mix($hand) }), "\n";
}
