package Releases;
use strict;
use warnings;

sub to_delete {
    my ($keep, @folders) = @_;
    die "keep must be at least 1\n" if $keep < 1;
    my @builds = sort grep { /\A[0-9]+\z/ } @folders;
    return () if @builds <= $keep;
    return @builds[0 .. $#builds - $keep];
}

1;
