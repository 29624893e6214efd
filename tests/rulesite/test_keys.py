def test_a_judge_signs_out(client_as, tmp_path):
    judge = client_as(tmp_path)
    assert judge.post("/keys/sign-out").status_code == 403
    assert judge.submit("/keys/sign-out").status_code == 303
    assert judge.submit("/keys/sign-out").status_code == 403
