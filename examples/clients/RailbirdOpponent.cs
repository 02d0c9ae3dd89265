// Unity: add to a GameObject, and start `railbird serve`.
// Allow plain HTTP under Project Settings > Player > "Allow downloads over HTTP".
using System;
using System.Collections;
using System.Text;
using UnityEngine;
using UnityEngine.Networking;

public class RailbirdOpponent : MonoBehaviour
{
    [Serializable] public class Player { public string name; public long stack; }
    [Serializable] public class Move { public int seat; public string action; public long to; }
    [Serializable] public class Mood { public float level; public string label; }

    [Serializable]
    public class Question
    {
        public string bot, table, hole, board;
        public long small_blind, big_blind;
        public int button, seat;
        public Player[] players;
        public Move[] actions;
    }

    [Serializable]
    public class Answer { public string action, reason; public long to, pay; public Mood mood; }

    public string server = "http://127.0.0.1:8000";

    public IEnumerator Decide(Question question, Action<Answer> done)
    {
        using (var request = new UnityWebRequest(server + "/v1/decide", "POST"))
        {
            request.uploadHandler = new UploadHandlerRaw(Encoding.UTF8.GetBytes(JsonUtility.ToJson(question)));
            request.downloadHandler = new DownloadHandlerBuffer();
            request.SetRequestHeader("Content-Type", "application/json");
            yield return request.SendWebRequest();
            if (request.result == UnityWebRequest.Result.Success)
                done(JsonUtility.FromJson<Answer>(request.downloadHandler.text));
            else
                Debug.LogError($"{request.error} {request.downloadHandler.text}");
        }
    }

    IEnumerator Start()
    {
        var question = new Question
        {
            bot = "loose_aggressive@skill=0.4", table = "saloon", hole = "AhKh", board = "",
            small_blind = 1, big_blind = 2, button = 0, seat = 1,
            players = new[] { new Player { name = "Ann", stack = 200 }, new Player { name = "Cy", stack = 200 } },
            actions = new[] { new Move { seat = 0, action = "raise", to = 6 } },
        };
        yield return Decide(question, answer => Debug.Log($"{answer.action} to {answer.to}"));
    }
}
