use strict;
use lib ".";
use Releases;

my $gone = join " ", Releases::to_delete(3, qw(97 98 current 99 100));
die "deletes $gone\n" unless $gone eq "97";
