// railbird export kettle --for unity --out Packages/com.railbird.cast
using System;
using Railbird;

public static class Opponent
{
    public static void Main()
    {
        using (var cast = new Cast())
        {
            var turn = new Question
            {
                Bot = "kettle", Table = "saloon", Seed = 1, SmallBlind = 1, BigBlind = 2, Button = 0,
                Players = { new Seated { Name = "Zoë", Stack = 200 }, new Seated { Name = "Bo", Stack = 200 } },
                Seat = 1, Hole = "AhKh", Actions = { new Move { Seat = 0, Action = "raise", To = 6 } },
            };
            Answer answer = cast.Decide(turn);
            Console.WriteLine($"{answer.Action} {answer.To} after {answer.Cue.ThinkMs} ms");

            var hand = new FinishedHand
            {
                Table = "saloon", SmallBlind = 1, BigBlind = 2, Button = 0, Players = turn.Players, Actions = turn.Actions,
            };
            hand.Actions.Add(new Move { Seat = 1, Action = answer.Action, To = answer.To });
            hand.Actions.Add(new Move { Seat = 0, Action = "fold" });
            cast.Record(hand);

            string saved = cast.Save("saloon");
            cast.Forget("saloon");
            foreach (Present player in cast.Restore("saloon", saved).Players)
                Console.WriteLine($"{player.Name}: {player.Mood?.Label ?? "a person"}");

            try { cast.Decide(turn); }
            catch (RequestError error) { Console.WriteLine($"The hand is over, so {error.Field} is refused."); }
        }
    }
}
